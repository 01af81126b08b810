"""The fields of a decision's record besides its chain, and the links between decisions."""
