"""From what a check of the table saw, to what its builder should mend. It touches no hardware."""
