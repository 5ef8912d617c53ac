"""Rules and searches that only the host runs: aims, spots, crowds, strikes and serpents."""
