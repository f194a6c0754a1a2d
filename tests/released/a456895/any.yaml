name: 'no'
text: "two\nlines é\t"
numbers:
  - 0
  - -1
  - 18446744073709551615
  - 1.0e-7
  - 3.0
  - '010'
rows:
  - - - 64
      - 64
    - - 3
      - 91.5
  - []
  - {}
flag: true
nothing: null
'<<': '!x'
