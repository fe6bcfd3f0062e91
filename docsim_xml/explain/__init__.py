"""Why documents score as they do, in an editor's words."""
