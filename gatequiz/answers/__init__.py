"""Reading answers as people type and save them. Unreadable is never wrong."""
