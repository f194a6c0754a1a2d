version: 2
lanes: 16
stages: [!Tile 32]
filters:
  elements:
    - {id: 1, type: Node.Load, file: in.png}
    - {id: 2, type: Node.Blur, radius: 5}
    - {id: 3, type: Node.Store, file: out.png}
    - {id: 4, type: Edge.Pixels}
  incidence:
    - {src: 1, dst: 4, edgeOrder: 0}
    - {src: 4, dst: 2, edgeOrder: 0}
