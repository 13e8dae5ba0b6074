"""From a request to a finished question set."""
