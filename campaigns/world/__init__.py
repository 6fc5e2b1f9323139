"""What the games share: `kinds` is how they meet, and the rest reads the world."""
