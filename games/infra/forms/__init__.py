"""What every form and page gets: protection from a second tap, and from a page that has grown old."""
