version: 2
lanes: 128
stages: [!Tile 32, Fuze]
filters:
  elements:
    - {id: 1, type: Node.Load, file: in.png}
    - {id: 1, type: Node.Blur, radius: 3}
  incidence: []
