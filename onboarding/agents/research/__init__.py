"""ResearchAgent: a nine-section draft with sources, from the website and from Google Search."""
