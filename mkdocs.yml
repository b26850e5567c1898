site_name: carom
site_description: Ball and projectile physics for Python games
site_dir: build/site
use_directory_urls: false
exclude_docs: "*.py*"

theme:
  name: material
  font: false
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: black, accent: orange }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black, accent: orange }
  features: [content.code.copy, navigation.footer, navigation.sections]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

hooks: [docs/source_pages.py, docs/doctests.py, docs/option_tables.py, docs/properties.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Getting started:
      - installing.md
      - Tutorial: tutorial.md
      - Recipes: recipes.md
      - from-pymunk.md
      - from-per-frame-code.md
      - troubleshooting.md
  - Making a game:
      - worlds.md
      - living-levels.md
      - links.md
      - levels.md
      - tiled.md
      - terrain.md
      - looking-ahead.md
      - many-shots.md
      - lockstep.md
      - pool.md
      - drawing.md
      - browser.md
  - Commands and files:
      - command-line.md
      - scene-files.md
      - saved-worlds.md
      - recordings.md
  - Games:
      - games/index.md
      - games/break.md
      - Pool game: games/pool.md
      - games/gorillas.md
      - games/tank.md
      - games/windball.md
      - games/sandbox.md
  - In detail:
      - reference.md
      - promises.md
      - limits.md
      - performance.md
      - interruptions.md
  - Working on carom:
      - contributing.md
      - architecture.md
      - extending.md
