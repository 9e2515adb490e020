"""The `demo` command, which fills a site with a sample club."""
