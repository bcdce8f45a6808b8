"""Learning to choose paths: Tzouridis and Brefeld's perceptron and SVM, and the reranker."""
