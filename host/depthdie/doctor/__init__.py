"""`depthdie doctor`: finds out why a die does not work, and measures one for a report."""
