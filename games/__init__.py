"""The games, and the apps that let people play them."""
