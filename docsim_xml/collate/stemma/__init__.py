"""From the variation among witnesses to a tree of their descent."""
