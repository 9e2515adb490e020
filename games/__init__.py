"""The games, and the apps that let people play them."""

VERSION = "0.1.0"
