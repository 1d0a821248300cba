"""Experiments: is a shuffle fair, and how long does War last?"""
