"""Prediction spread over Ray Data. Ray is an extra, and is imported only once `connection` has settled its settings."""
