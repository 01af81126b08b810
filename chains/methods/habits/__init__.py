"""A house’s habits: plain rules on top of any method, learned from a few chains."""
