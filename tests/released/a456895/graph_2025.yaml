control:
  nextIndex: 12
  elements:
    - id: 1
      type: Node.Kernel
    - id: 2
      type: Node.ForLoopOp
      loopName: Loop
      condition: {type: LessThan, lhs: {type: DataFlowTag, tag: 1, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 0}}
      conditionStr: LessThan(DataFlowTag(1)U32, 0:U32)BL
    - id: 3
      type: Edge.Body
    - id: 4
      type: Node.LoadTiled
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
      isDirect2LDS: false
    - id: 5
      type: Edge.Body
    - id: 6
      type: Node.Assign
      regType: VGPR
      expression: {type: Add, lhs: {type: DataFlowTag, tag: 4, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 2}}
      valueCount: 1
      expressionStr: Add(DataFlowTag(4)U32, 2:U32)U32
    - id: 7
      type: Edge.Sequence
    - id: 8
      type: Node.Assign
      regType: VGPR
      expression: {type: Add, lhs: {type: DataFlowTag, tag: 6, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 3}}
      valueCount: 1
      expressionStr: Add(DataFlowTag(6)U32, 3:U32)U32
    - id: 9
      type: Edge.Sequence
    - id: 10
      type: Node.Assign
      regType: VGPR
      expression: {type: Add, lhs: {type: DataFlowTag, tag: 8, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}}
      valueCount: 1
      expressionStr: Add(DataFlowTag(8)U32, 4:U32)U32
    - id: 11
      type: Edge.Sequence
  incidence:
    - {src: 1, dst: 3, edgeOrder: 0}
    - {src: 2, dst: 5, edgeOrder: 0}
    - {src: 3, dst: 2, edgeOrder: 0}
    - {src: 4, dst: 7, edgeOrder: 0}
    - {src: 5, dst: 4, edgeOrder: 0}
    - {src: 6, dst: 9, edgeOrder: 0}
    - {src: 7, dst: 6, edgeOrder: 0}
    - {src: 8, dst: 11, edgeOrder: 0}
    - {src: 9, dst: 8, edgeOrder: 0}
    - {src: 11, dst: 10, edgeOrder: 0}
  orderTable:
    LeftFirst:
      4: [6, 8, 10]
      6: [8, 10]
      8: [10]
    RightInBodyOfLeft:
      1: [2, 4, 6, 8, 10]
      2: [4, 6, 8, 10]
coordinates:
  nextIndex: 12
  elements:
    - id: 1
      type: Node.VGPR
      size: {is-null: true}
      stride: {is-null: true}
    - id: 2
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 3
      type: Edge.Transform.PassThrough
    - id: 4
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 5
      type: Edge.Transform.PassThrough
    - id: 6
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 7
      type: Edge.Transform.PassThrough
    - id: 8
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 9
      type: Edge.Transform.PassThrough
    - id: 10
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 11
      type: Edge.Transform.PassThrough
  incidence:
    - {src: 1, dst: 3, edgeOrder: 0}
    - {src: 2, dst: 5, edgeOrder: 0}
    - {src: 3, dst: 2, edgeOrder: 0}
    - {src: 4, dst: 7, edgeOrder: 0}
    - {src: 5, dst: 4, edgeOrder: 0}
    - {src: 6, dst: 9, edgeOrder: 0}
    - {src: 7, dst: 6, edgeOrder: 0}
    - {src: 8, dst: 11, edgeOrder: 0}
    - {src: 9, dst: 8, edgeOrder: 0}
    - {src: 11, dst: 10, edgeOrder: 0}
mapper:
  connections:
    - control: 2
      coordinate: 2
      connection: {type: NaryArgument, argument: DEST}
    - control: 4
      coordinate: 4
      connection: {type: NaryArgument, argument: DEST}
    - control: 6
      coordinate: 6
      connection: {type: NaryArgument, argument: DEST}
    - control: 8
      coordinate: 8
      connection: {type: NaryArgument, argument: DEST}
    - control: 10
      coordinate: 10
      connection: {type: NaryArgument, argument: DEST}
