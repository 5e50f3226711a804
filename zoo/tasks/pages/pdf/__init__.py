"""What a PDF page holds besides pixels: its own text, where that is visible and sound, its rules and its pictures."""
