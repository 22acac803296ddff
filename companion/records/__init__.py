"""What is stored: games, their logs and the settings."""
