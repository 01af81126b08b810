"""The live model's suggestions for stored decisions."""
