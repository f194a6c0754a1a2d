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
      type: Edge.Body
    - id: 4
      type: Node.ForLoopOp
      loopName: KLoop
      condition: {type: LessThan, lhs: {type: DataFlowTag, tag: 1, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}}
      conditionStr: LessThan(DataFlowTag(1)U32, 16:U32)BL
    - id: 5
      type: Edge.Sequence
    - id: 6
      type: Node.Assign
      regType: SGPR
      expression: {type: LiteralValue.UInt32, dataType: UInt32, value: 0}
      valueCount: 1
      expressionStr: 0:U32
    - id: 7
      type: Edge.Initialize
    - id: 8
      type: Node.Assign
      regType: SGPR
      expression: {type: Add, lhs: {type: DataFlowTag, tag: 1, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}, rhs: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}}
      valueCount: 1
      expressionStr: Add(DataFlowTag(1)U32, 1:U32)U32
    - id: 9
      type: Edge.ForLoopIncrement
    - id: 10
      type: Node.LoadTiled
      varType: {dataType: Half, pointerType: Value}
    - id: 11
      type: Edge.Body
    - id: 12
      type: Node.StoreLDSTile
      varType: {dataType: Half, pointerType: Value}
    - id: 13
      type: Edge.Sequence
    - id: 14
      type: Node.LoadTiled
      varType: {dataType: Half, pointerType: Value}
    - id: 15
      type: Edge.Sequence
    - id: 16
      type: Node.StoreLDSTile
      varType: {dataType: Half, pointerType: Value}
    - id: 17
      type: Edge.Sequence
    - id: 18
      type: Node.Barrier
    - id: 19
      type: Edge.Sequence
    - id: 20
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 0}
      valueStr: 0:U32
    - id: 21
      type: Edge.Sequence
    - id: 22
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 23
      type: Edge.Body
    - id: 24
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 0}
      valueStr: 0:U32
    - id: 25
      type: Edge.Sequence
    - id: 26
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 27
      type: Edge.Body
    - id: 28
      type: Node.Multiply
      scaleA: None
      scaleB: None
    - id: 29
      type: Edge.Sequence
    - id: 30
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      valueStr: 1:U32
    - id: 31
      type: Edge.Sequence
    - id: 32
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 33
      type: Edge.Body
    - id: 34
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      valueStr: 1:U32
    - id: 35
      type: Edge.Sequence
    - id: 36
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 37
      type: Edge.Body
    - id: 38
      type: Node.Multiply
      scaleA: None
      scaleB: None
    - id: 39
      type: Edge.Sequence
    - id: 40
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 2}
      valueStr: 2:U32
    - id: 41
      type: Edge.Sequence
    - id: 42
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 43
      type: Edge.Body
    - id: 44
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 2}
      valueStr: 2:U32
    - id: 45
      type: Edge.Sequence
    - id: 46
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 47
      type: Edge.Body
    - id: 48
      type: Node.Multiply
      scaleA: None
      scaleB: None
    - id: 49
      type: Edge.Sequence
    - id: 50
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 3}
      valueStr: 3:U32
    - id: 51
      type: Edge.Sequence
    - id: 52
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 53
      type: Edge.Body
    - id: 54
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 3}
      valueStr: 3:U32
    - id: 55
      type: Edge.Sequence
    - id: 56
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 57
      type: Edge.Body
    - id: 58
      type: Node.Multiply
      scaleA: None
      scaleB: None
    - id: 59
      type: Edge.Sequence
    - id: 60
      type: Node.StoreTiled
      varType: {dataType: Float, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 61
      type: Edge.Sequence
    - id: 62
      type: Node.Barrier
    - id: 63
      type: Edge.Sequence
  incidence:
    incidenceBySrc:
      1: [3]
      2: [5]
      3: [2]
      4: [7, 9, 11, 61]
      5: [4]
      7: [6]
      9: [8]
      10: [13]
      11: [10]
      12: [15]
      13: [12]
      14: [17]
      15: [14]
      16: [19]
      17: [16]
      18: [21]
      19: [18]
      20: [23, 25]
      21: [20]
      23: [22]
      24: [27, 29]
      25: [24]
      27: [26]
      28: [31]
      29: [28]
      30: [33, 35]
      31: [30]
      33: [32]
      34: [37, 39]
      35: [34]
      37: [36]
      38: [41]
      39: [38]
      40: [43, 45]
      41: [40]
      43: [42]
      44: [47, 49]
      45: [44]
      47: [46]
      48: [51]
      49: [48]
      50: [53, 55]
      51: [50]
      53: [52]
      54: [57, 59]
      55: [54]
      57: [56]
      58: [63]
      59: [58]
      61: [60]
      63: [62]
    incidenceByDst:
      2: [3]
      3: [1]
      4: [5]
      5: [2]
      6: [7]
      7: [4]
      8: [9]
      9: [4]
      10: [11]
      11: [4]
      12: [13]
      13: [10]
      14: [15]
      15: [12]
      16: [17]
      17: [14]
      18: [19]
      19: [16]
      20: [21]
      21: [18]
      22: [23]
      23: [20]
      24: [25]
      25: [20]
      26: [27]
      27: [24]
      28: [29]
      29: [24]
      30: [31]
      31: [28]
      32: [33]
      33: [30]
      34: [35]
      35: [30]
      36: [37]
      37: [34]
      38: [39]
      39: [34]
      40: [41]
      41: [38]
      42: [43]
      43: [40]
      44: [45]
      45: [40]
      46: [47]
      47: [44]
      48: [49]
      49: [44]
      50: [51]
      51: [48]
      52: [53]
      53: [50]
      54: [55]
      55: [50]
      56: [57]
      57: [54]
      58: [59]
      59: [54]
      60: [61]
      61: [4]
      62: [63]
      63: [58]
coordinates:
  elements:
    - id: 1
      type: Node.Linear
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 2
      type: Node.ForLoop
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 3
      type: Edge.DataFlow.DataFlow
    - id: 4
      type: Node.Unroll
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 5
      type: Node.Workgroup
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 6
      type: Node.Workgroup
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 7
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: A
    - id: 8
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      dim: 0
    - id: 9
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 10
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 11
      type: Edge.Transform.Tile
    - id: 12
      type: Edge.Transform.PassThrough
    - id: 13
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 14
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 15
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 16
      type: Edge.Transform.Tile
    - id: 17
      type: Edge.Transform.PassThrough
    - id: 18
      type: Edge.Transform.Split
    - id: 19
      type: Node.Linear
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4096}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 20
      type: Edge.Transform.Flatten
    - id: 21
      type: Node.ElementNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 22
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 23
      type: Edge.Transform.Tile
    - id: 24
      type: Node.LDS
      size: {is-null: true}
      stride: {is-null: true}
    - id: 25
      type: Node.ElementNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 26
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 27
      type: Edge.Transform.Flatten
    - id: 28
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 29
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 30
      type: Edge.Transform.Tile
    - id: 31
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_A
      sizes: [64, 64]
      subTileSizes: []
    - id: 32
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_A
      sizes: [64, 64]
      subTileSizes: []
    - id: 33
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: B
    - id: 34
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      dim: 0
    - id: 35
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 36
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 37
      type: Edge.Transform.Tile
    - id: 38
      type: Edge.Transform.PassThrough
    - id: 39
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 40
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 41
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 42
      type: Edge.Transform.Tile
    - id: 43
      type: Edge.Transform.PassThrough
    - id: 44
      type: Edge.Transform.Split
    - id: 45
      type: Node.Linear
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4096}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 46
      type: Edge.Transform.Flatten
    - id: 47
      type: Node.ElementNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 48
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 49
      type: Edge.Transform.Tile
    - id: 50
      type: Node.LDS
      size: {is-null: true}
      stride: {is-null: true}
    - id: 51
      type: Node.ElementNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 52
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 53
      type: Edge.Transform.Flatten
    - id: 54
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 55
      type: Node.VGPR
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 56
      type: Edge.Transform.Tile
    - id: 57
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_B
      sizes: [64, 64]
      subTileSizes: []
    - id: 58
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_B
      sizes: [64, 64]
      subTileSizes: []
    - id: 59
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: D
    - id: 60
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      dim: 0
    - id: 61
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 62
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 63
      type: Edge.Transform.Flatten
    - id: 64
      type: Edge.Transform.PassThrough
    - id: 65
      type: Node.SubDimension
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 1024}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 66
      type: Node.MacroTileNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 67
      type: Node.MacroTileIndex
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 64}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 1
    - id: 68
      type: Edge.Transform.Flatten
    - id: 69
      type: Edge.Transform.PassThrough
    - id: 70
      type: Edge.Transform.Join
    - id: 71
      type: Node.Linear
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 4096}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
    - id: 72
      type: Edge.Transform.Tile
    - id: 73
      type: Node.ElementNumber
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 16}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 74
      type: Node.Workitem
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 256}
      stride: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      dim: 0
    - id: 75
      type: Edge.Transform.Flatten
    - id: 76
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 2
      memoryType: WAVE
      layoutType: MATRIX_ACCUMULATOR
      sizes: [64, 64]
      subTileSizes: []
  incidence:
    incidenceBySrc:
      1: [3]
      3: [2]
      5: [64]
      6: [69]
      7: [18]
      8: [11]
      9: [12]
      10: [20]
      11: [9, 10]
      12: [5]
      13: [16]
      14: [17]
      15: [20]
      16: [14, 15]
      17: [2]
      18: [8, 13]
      19: [23]
      20: [19]
      23: [21, 22]
      24: [30]
      25: [27]
      26: [27]
      27: [24]
      30: [4, 28, 29]
      33: [44]
      34: [37]
      35: [38]
      36: [46]
      37: [35, 36]
      38: [2]
      39: [42]
      40: [43]
      41: [46]
      42: [40, 41]
      43: [6]
      44: [34, 39]
      45: [49]
      46: [45]
      49: [47, 48]
      50: [56]
      51: [53]
      52: [53]
      53: [50]
      56: [4, 54, 55]
      60: [70]
      61: [63]
      62: [63]
      63: [60]
      64: [61]
      65: [70]
      66: [68]
      67: [68]
      68: [65]
      69: [66]
      70: [59]
      71: [72]
      72: [62, 67]
      73: [75]
      74: [75]
      75: [71]
    incidenceByDst:
      2: [3, 17, 38]
      3: [1]
      4: [30, 56]
      5: [12]
      6: [43]
      8: [18]
      9: [11]
      10: [11]
      11: [8]
      12: [9]
      13: [18]
      14: [16]
      15: [16]
      16: [13]
      17: [14]
      18: [7]
      19: [20]
      20: [10, 15]
      21: [23]
      22: [23]
      23: [19]
      24: [27]
      27: [25, 26]
      28: [30]
      29: [30]
      30: [24]
      34: [44]
      35: [37]
      36: [37]
      37: [34]
      38: [35]
      39: [44]
      40: [42]
      41: [42]
      42: [39]
      43: [40]
      44: [33]
      45: [46]
      46: [36, 41]
      47: [49]
      48: [49]
      49: [45]
      50: [53]
      53: [51, 52]
      54: [56]
      55: [56]
      56: [50]
      59: [70]
      60: [63]
      61: [64]
      62: [72]
      63: [61, 62]
      64: [5]
      65: [68]
      66: [69]
      67: [72]
      68: [66, 67]
      69: [6]
      70: [60, 65]
      71: [75]
      72: [71]
      75: [73, 74]
mapper:
  connections:
    - control: 2
      coordinate: 76
      connection: {type: NaryArgument, argument: DEST}
    - control: 4
      coordinate: 1
      connection: {type: NaryArgument, argument: DEST}
    - control: 6
      coordinate: 1
      connection: {type: NaryArgument, argument: DEST}
    - control: 8
      coordinate: 1
      connection: {type: NaryArgument, argument: DEST}
    - control: 10
      coordinate: 7
      connection: {type: TypeAndSubDimension, id: User, subdimension: 0}
    - control: 10
      coordinate: 31
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 12
      coordinate: 31
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 12
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 14
      coordinate: 33
      connection: {type: TypeAndSubDimension, id: User, subdimension: 0}
    - control: 14
      coordinate: 57
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 16
      coordinate: 57
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 16
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 18
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 18
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 1}
    - control: 20
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 22
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 22
      coordinate: 32
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 24
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 26
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 26
      coordinate: 58
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 28
      coordinate: 32
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: LHS}
    - control: 28
      coordinate: 58
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: RHS}
    - control: 28
      coordinate: 76
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: DEST}
    - control: 30
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 32
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 32
      coordinate: 32
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 34
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 36
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 36
      coordinate: 58
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 38
      coordinate: 32
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: LHS}
    - control: 38
      coordinate: 58
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: RHS}
    - control: 38
      coordinate: 76
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: DEST}
    - control: 40
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 42
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 42
      coordinate: 32
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 44
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 46
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 46
      coordinate: 58
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 48
      coordinate: 32
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: LHS}
    - control: 48
      coordinate: 58
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: RHS}
    - control: 48
      coordinate: 76
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: DEST}
    - control: 50
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 52
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 52
      coordinate: 32
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 54
      coordinate: 4
      connection: {type: TypeAndSubDimension, id: Unroll, subdimension: 0}
    - control: 56
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 56
      coordinate: 58
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 58
      coordinate: 32
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: LHS}
    - control: 58
      coordinate: 58
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: RHS}
    - control: 58
      coordinate: 76
      connection: {type: TypeAndNaryArgument, id: MacroTile, argument: DEST}
    - control: 60
      coordinate: 59
      connection: {type: TypeAndSubDimension, id: User, subdimension: 0}
    - control: 60
      coordinate: 76
      connection: {type: TypeAndSubDimension, id: MacroTile, subdimension: 0}
    - control: 62
      coordinate: 24
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 0}
    - control: 62
      coordinate: 50
      connection: {type: TypeAndSubDimension, id: LDS, subdimension: 1}
