"""Text similarity in English and Chinese: normalisation, TF-IDF and embeddings, for intent classification.

A new synonym or stop word goes in `lexicon`, and a new contraction or filler in `normalize`.
"""
