"""Weights written by benchmarks/fit_strength.py and benchmarks/fit_allpass.py."""
