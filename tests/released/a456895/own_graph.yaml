control:
  elements:
    - id: 1
      type: Node.Kernel
    - id: 2
      type: Node.f8_fnuz
      tilem: 64
    - id: 3
      type: Edge.Body
  incidence:
    incidenceBySrc:
      1: [3]
      3: [2]
    incidenceByDst:
      2: [3]
      3: [1]
  orderTable:
    RightInBodyOfLeft:
      1: [2]
coordinates:
  elements: []
  incidence:
    incidenceBySrc: {}
    incidenceByDst: {}
mapper:
  connections: []
