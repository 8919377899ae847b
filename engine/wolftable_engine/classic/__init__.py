"""Classic Werewolf: nights and days until one team has won."""
