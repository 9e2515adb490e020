"""Commands that play bots against each other, to measure and tune them."""
