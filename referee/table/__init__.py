"""From readings over time to seats, locks and shots."""
