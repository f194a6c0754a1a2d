control:
  elements:
    - id: 1
      type: Node.Kernel
    - id: 2
      type: Node.Assign
      regType: ACCVGPR
      expression: {type: LiteralValue.Float, dataType: Float, value: 0.0}
      valueCount: 16
      expressionStr: 0.00000:S
    - id: 3
      type: Node.ForLoopOp
      loopName: KLoop
      condition: {type: LessThan, lhs: {type: DataFlowTag, tag: 37, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}}
      conditionStr: LessThan(DataFlowTag(37)U32, 16:U32)BL
    - id: 4
      type: Node.Assign
      regType: SGPR
      expression: {type: LiteralValue.UInt32, dataType: UInt32, value: 0}
      valueCount: 1
      expressionStr: 0:U32
    - id: 5
      type: Node.LoadTiled
      varType: {dataType: Half, pointerType: Value}
    - id: 6
      type: Node.LoadTiled
      varType: {dataType: Half, pointerType: Value}
    - id: 7
      type: Node.Multiply
      scaleA: None
      scaleB: None
    - id: 8
      type: Node.Assign
      regType: SGPR
      expression: {type: Add, lhs: {type: DataFlowTag, tag: 37, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}}
      valueCount: 1
      expressionStr: Add(DataFlowTag(37)U32, 1:U32)U32
    - id: 9
      type: Node.Assign
      regType: VGPR
      expression: {type: Multiply, lhs: {type: LiteralValue.Float, dataType: Float, value: 0.5}, rhs: {type: DataFlowTag, tag: 26, regType: ACCVGPR, varType: {dataType: Float, pointerType: Value}}}
      valueCount: 16
      expressionStr: Multiply(0.500000:S, DataFlowTag(26)S)S
    - id: 10
      type: Node.StoreTiled
      varType: {dataType: Float, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 11
      type: Edge.Body
    - id: 12
      type: Edge.Sequence
    - id: 13
      type: Edge.Initialize
    - id: 14
      type: Edge.Body
    - id: 15
      type: Edge.Body
    - id: 16
      type: Edge.Sequence
    - id: 17
      type: Edge.Sequence
    - id: 18
      type: Edge.ForLoopIncrement
    - id: 19
      type: Edge.Sequence
    - id: 20
      type: Edge.Sequence
  incidence:
    incidenceBySrc:
      1: [11]
      2: [12]
      3: [13, 14, 15, 18, 19]
      5: [16]
      6: [17]
      9: [20]
      11: [2]
      12: [3]
      13: [4]
      14: [5]
      15: [6]
      16: [7]
      17: [7]
      18: [8]
      19: [9]
      20: [10]
    incidenceByDst:
      2: [11]
      3: [12]
      4: [13]
      5: [14]
      6: [15]
      7: [16, 17]
      8: [18]
      9: [19]
      10: [20]
      11: [1]
      12: [2]
      13: [3]
      14: [3]
      15: [3]
      16: [5]
      17: [6]
      18: [3]
      19: [3]
      20: [9]
  orderTable:
    LeftFirst:
      2: [3, 4, 5, 6, 7, 8, 9, 10]
      3: [9, 10]
      4: [5, 6, 7, 8, 9, 10]
      5: [7, 8, 9, 10]
      6: [7, 8, 9, 10]
      7: [8, 9, 10]
      8: [9, 10]
      9: [10]
    RightInBodyOfLeft:
      1: [2, 3, 4, 5, 6, 7, 8, 9, 10]
      3: [4, 5, 6, 7, 8]
coordinates:
  elements:
    - id: 1
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: A
    - id: 2
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_A
      sizes: [64, 64]
      subTileSizes: []
    - id: 3
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 4
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {is-null: true}
      dim: 0
    - id: 5
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {is-null: true}
      dim: 0
    - id: 6
      type: Edge.Transform.Tile
    - id: 7
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      dim: 1
    - id: 8
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {is-null: true}
      dim: 1
    - id: 9
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {is-null: true}
      dim: 1
    - id: 10
      type: Edge.Transform.Tile
    - id: 11
      type: Edge.Transform.Split
    - id: 12
      type: Edge.DataFlow.DataFlow
    - id: 13
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: B
    - id: 14
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_B
      sizes: [64, 64]
      subTileSizes: []
    - id: 15
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 16
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {is-null: true}
      dim: 0
    - id: 17
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {is-null: true}
      dim: 0
    - id: 18
      type: Edge.Transform.Tile
    - id: 19
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      dim: 1
    - id: 20
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {is-null: true}
      dim: 1
    - id: 21
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {is-null: true}
      dim: 1
    - id: 22
      type: Edge.Transform.Tile
    - id: 23
      type: Edge.Transform.Split
    - id: 24
      type: Edge.DataFlow.DataFlow
    - id: 25
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: D
    - id: 26
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_ACCUMULATOR
      sizes: [64, 64]
      subTileSizes: []
    - id: 27
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 28
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {is-null: true}
      dim: 0
    - id: 29
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {is-null: true}
      dim: 0
    - id: 30
      type: Edge.Transform.Tile
    - id: 31
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      dim: 1
    - id: 32
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {is-null: true}
      dim: 1
    - id: 33
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {is-null: true}
      dim: 1
    - id: 34
      type: Edge.Transform.Tile
    - id: 35
      type: Edge.Transform.Split
    - id: 36
      type: Edge.DataFlow.DataFlow
    - id: 37
      type: Node.ForLoop
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 38
      type: Edge.Transform.PassThrough
    - id: 39
      type: Edge.Transform.PassThrough
    - id: 40
      type: Edge.DataFlow.DataFlow
  incidence:
    incidenceBySrc:
      1: [11, 12]
      2: [40]
      3: [6]
      6: [4, 5]
      7: [10]
      8: [38]
      10: [8, 9]
      11: [3, 7]
      12: [2]
      13: [23, 24]
      14: [40]
      15: [18]
      16: [39]
      18: [16, 17]
      19: [22]
      22: [20, 21]
      23: [15, 19]
      24: [14]
      25: [35, 36]
      27: [30]
      30: [28, 29]
      31: [34]
      34: [32, 33]
      35: [27, 31]
      36: [26]
      38: [37]
      39: [37]
      40: [26]
    incidenceByDst:
      2: [12]
      3: [11]
      4: [6]
      5: [6]
      6: [3]
      7: [11]
      8: [10]
      9: [10]
      10: [7]
      11: [1]
      12: [1]
      14: [24]
      15: [23]
      16: [18]
      17: [18]
      18: [15]
      19: [23]
      20: [22]
      21: [22]
      22: [19]
      23: [13]
      24: [13]
      26: [36, 40]
      27: [35]
      28: [30]
      29: [30]
      30: [27]
      31: [35]
      32: [34]
      33: [34]
      34: [31]
      35: [25]
      36: [25]
      37: [38, 39]
      38: [8]
      39: [16]
      40: [2, 14]
mapper:
  connections:
    - control: 2
      coordinate: 26
      connection: {type: NaryArgument, argument: DEST}
    - control: 3
      coordinate: 37
      connection: {type: TypeAndSubDimension, id: ForLoop, subdimension: 0}
    - control: 4
      coordinate: 37
      connection: {type: NaryArgument, argument: DEST}
    - control: 5
      coordinate: 1
      connection: {type: TypeAndSubDimension, id: User, subdimension: 0}
    - control: 5
      coordinate: 2
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 6
      coordinate: 13
      connection: {type: TypeAndSubDimension, id: User, subdimension: 0}
    - control: 6
      coordinate: 14
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 7
      coordinate: 2
      connection: {type: NaryArgument, argument: LHS}
    - control: 7
      coordinate: 14
      connection: {type: NaryArgument, argument: RHS}
    - control: 7
      coordinate: 26
      connection: {type: NaryArgument, argument: DEST}
    - control: 8
      coordinate: 37
      connection: {type: NaryArgument, argument: DEST}
    - control: 9
      coordinate: 26
      connection: {type: NaryArgument, argument: DEST}
    - control: 10
      coordinate: 25
      connection: {type: TypeAndSubDimension, id: User, subdimension: 0}
    - control: 10
      coordinate: 26
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
