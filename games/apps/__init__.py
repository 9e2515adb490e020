"""The site's Django apps."""
