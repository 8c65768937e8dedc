"""Typesetting: text, tables and figures, flowed onto pages and cards. Nothing about armies."""
