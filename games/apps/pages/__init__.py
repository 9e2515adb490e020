"""Pages that span the other apps: home, profiles, rules, export."""
