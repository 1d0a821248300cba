title: cardlab
author: the cardlab developers
copyright: "2026"
logo: live/extension/static/logo.svg
only_build_toc_files: true
# only_build_toc_files still looks inside these.
exclude_patterns: [".*", "**/.ipynb_checkpoints", _build, "**/node_modules", tests, docs]

execute:
  # Pages show the stored outputs, which the tests compare with a fresh run.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist]

html:
  favicon: live/extension/static/favicon.svg

sphinx:
  local_extensions:
    live.extension: .
  extra_extensions: [sphinx.ext.autodoc]
  config:
    html_context: { default_mode: auto }
    html_theme_options:
      # The page's own Download button includes the reader's edits. The theme's would not.
      use_download_button: false
      home_page_in_toc: true
      use_fullscreen_button: false
    html_show_copyright: false
    # The stock widget viewer comes from another host. live/ draws widgets instead.
    nb_ipywidgets_js: {}
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    myst_heading_anchors: 3
    default_role: code
    autodoc_member_order: bysource
    autodoc_typehints: none
