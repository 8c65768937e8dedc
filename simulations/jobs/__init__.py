"""Long work, cut into seeded chunks at which players take turns.

The database holds every chunk. A Celery task carries nothing: it takes whichever chunk is
fairest when it runs, so no message can be lost, doubled or out of order to any effect.
"""
