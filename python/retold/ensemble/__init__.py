"""The two-level SVM of Marchenko and others, as far as judging needs it. Training is in retold.evaluation."""
