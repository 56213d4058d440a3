"""What our markdown adds to CommonMark, as rules of markdown-it."""
