"""Exports for marked work: a Moodle bank, a Canvas bank and printed papers."""
