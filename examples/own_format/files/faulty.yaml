version: 2
lanes: 128
stages: [!Tile wide, Fuze]
filters:
  elements:
    - {id: 1, type: Node.Load, file: in.png}
    - {id: 1, type: Node.Blur, raduis: 3}
  incidence: []
