"""SQLite: schema, queries, encryption and backup."""
