"""Learning to choose paths: the perceptron, the SVM (section 3) and the reranker."""
