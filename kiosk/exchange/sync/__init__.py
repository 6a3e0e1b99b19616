"""Several doors, one gallery: each kiosk exchanges sealed records through a PostgreSQL database."""
