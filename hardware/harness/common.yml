# Put before each harness file by `make harness`.
options:
  fontname: DejaVu Sans
  bgcolor_connector: '#f4f5fa'
  bgcolor_bundle: '#ffffff'
  mini_bom_mode: false

