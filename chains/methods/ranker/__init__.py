"""The default method: TF-IDF retrieval, a two-stage reranker and a residual model. No Django.

An array is described as `dtype (shape)`. A "precedent" is a training decision in the retrieval index.
"""
