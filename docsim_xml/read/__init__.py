"""Files to documents. No other package imports lxml."""
