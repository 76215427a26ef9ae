"""The database, broker and storage backends that the settings name."""
