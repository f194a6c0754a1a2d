control:
  nextIndex: 62
  elements:
    - id: 1
      type: Node.Kernel
    - id: 2
      type: Node.Scope
    - id: 3
      type: Edge.Body
    - id: 4
      type: Node.Block
    - id: 5
      type: Edge.Body
    - id: 6
      type: Node.NOP
    - id: 7
      type: Edge.Body
    - id: 8
      type: Node.Barrier
    - id: 9
      type: Edge.Body
    - id: 10
      type: Node.WaitZero
    - id: 11
      type: Edge.Body
    - id: 12
      type: Node.SetCoordinate
      value: {is-null: true}
      valueStr: nullptr
    - id: 13
      type: Edge.Body
    - id: 14
      type: Node.ForLoopOp
      loopName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 15
      type: Edge.Body
    - id: 16
      type: Node.DoWhileOp
      loopName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 17
      type: Edge.Body
    - id: 18
      type: Node.ConditionalOp
      conditionName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 19
      type: Edge.Body
    - id: 20
      type: Node.AssertOp
      assertName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 21
      type: Edge.Body
    - id: 22
      type: Node.UnrollOp
      size: {is-null: true}
      sizeStr: nullptr
    - id: 23
      type: Edge.Body
    - id: 24
      type: Node.Assign
      regType: Count
      expression: {is-null: true}
      valueCount: 0
      expressionStr: nullptr
    - id: 25
      type: Edge.Body
    - id: 26
      type: Node.SeedPRNG
      addTID: false
      addTIDStr: '0'
    - id: 27
      type: Edge.Body
    - id: 28
      type: Node.Deallocate
    - id: 29
      type: Edge.Body
    - id: 30
      type: Node.ComputeIndex
      forward: false
      isDirect2LDS: false
      valueType: Invalid
      offsetType: Invalid
      strideType: Invalid
    - id: 31
      type: Edge.Body
    - id: 32
      type: Node.Exchange
      varType: {dataType: Invalid, pointerType: Value}
    - id: 33
      type: Edge.Body
    - id: 34
      type: Node.LoadLinear
      varType: {dataType: Invalid, pointerType: Value}
    - id: 35
      type: Edge.Body
    - id: 36
      type: Node.LoadTiled
      varType: {dataType: Invalid, pointerType: Value}
    - id: 37
      type: Edge.Body
    - id: 38
      type: Node.LoadVGPR
      varType: {dataType: Invalid, pointerType: Value}
      scalar: false
    - id: 39
      type: Edge.Body
    - id: 40
      type: Node.LoadSGPR
      varType: {dataType: Invalid, pointerType: Value}
    - id: 41
      type: Edge.Body
    - id: 42
      type: Node.LoadLDSTile
      varType: {dataType: Invalid, pointerType: Value}
      isTransposedTile: false
    - id: 43
      type: Edge.Body
    - id: 44
      type: Node.LoadTileDirect2LDS
      varType: {dataType: Invalid, pointerType: Value}
    - id: 45
      type: Edge.Body
    - id: 46
      type: Node.LoadTiledTDMToLDS
      varType: {dataType: Invalid, pointerType: Value}
    - id: 47
      type: Edge.Body
    - id: 48
      type: Node.StoreLinear
    - id: 49
      type: Edge.Body
    - id: 50
      type: Node.StoreTiled
      varType: {dataType: Invalid, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 51
      type: Edge.Body
    - id: 52
      type: Node.StoreVGPR
    - id: 53
      type: Edge.Body
    - id: 54
      type: Node.StoreSGPR
      varType: {dataType: Invalid, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 55
      type: Edge.Body
    - id: 56
      type: Node.StoreLDSTile
      varType: {dataType: Invalid, pointerType: Value}
    - id: 57
      type: Edge.Body
    - id: 58
      type: Node.Multiply
      scaleA: Invalid
      scaleB: Invalid
    - id: 59
      type: Edge.Body
    - id: 60
      type: Node.TensorContraction
      aDims: []
      bDims: []
      scaleModeA: Invalid
      scaleModeB: Invalid
      scaleStridesA: []
      scaleStridesB: []
      scalePreShuffledTileA: []
      scalePreShuffledTileB: []
      accType: {dataType: Invalid, pointerType: Value}
    - id: 61
      type: Edge.Body
  incidence:
    - {src: 1, dst: 3, edgeOrder: 0}
    - {src: 1, dst: 5, edgeOrder: 0}
    - {src: 1, dst: 7, edgeOrder: 0}
    - {src: 1, dst: 9, edgeOrder: 0}
    - {src: 1, dst: 11, edgeOrder: 0}
    - {src: 1, dst: 13, edgeOrder: 0}
    - {src: 1, dst: 15, edgeOrder: 0}
    - {src: 1, dst: 17, edgeOrder: 0}
    - {src: 1, dst: 19, edgeOrder: 0}
    - {src: 1, dst: 21, edgeOrder: 0}
    - {src: 1, dst: 23, edgeOrder: 0}
    - {src: 1, dst: 25, edgeOrder: 0}
    - {src: 1, dst: 27, edgeOrder: 0}
    - {src: 1, dst: 29, edgeOrder: 0}
    - {src: 1, dst: 31, edgeOrder: 0}
    - {src: 1, dst: 33, edgeOrder: 0}
    - {src: 1, dst: 35, edgeOrder: 0}
    - {src: 1, dst: 37, edgeOrder: 0}
    - {src: 1, dst: 39, edgeOrder: 0}
    - {src: 1, dst: 41, edgeOrder: 0}
    - {src: 1, dst: 43, edgeOrder: 0}
    - {src: 1, dst: 45, edgeOrder: 0}
    - {src: 1, dst: 47, edgeOrder: 0}
    - {src: 1, dst: 49, edgeOrder: 0}
    - {src: 1, dst: 51, edgeOrder: 0}
    - {src: 1, dst: 53, edgeOrder: 0}
    - {src: 1, dst: 55, edgeOrder: 0}
    - {src: 1, dst: 57, edgeOrder: 0}
    - {src: 1, dst: 59, edgeOrder: 0}
    - {src: 1, dst: 61, edgeOrder: 0}
    - {src: 3, dst: 2, edgeOrder: 0}
    - {src: 5, dst: 4, edgeOrder: 0}
    - {src: 7, dst: 6, edgeOrder: 0}
    - {src: 9, dst: 8, edgeOrder: 0}
    - {src: 11, dst: 10, edgeOrder: 0}
    - {src: 13, dst: 12, edgeOrder: 0}
    - {src: 15, dst: 14, edgeOrder: 0}
    - {src: 17, dst: 16, edgeOrder: 0}
    - {src: 19, dst: 18, edgeOrder: 0}
    - {src: 21, dst: 20, edgeOrder: 0}
    - {src: 23, dst: 22, edgeOrder: 0}
    - {src: 25, dst: 24, edgeOrder: 0}
    - {src: 27, dst: 26, edgeOrder: 0}
    - {src: 29, dst: 28, edgeOrder: 0}
    - {src: 31, dst: 30, edgeOrder: 0}
    - {src: 33, dst: 32, edgeOrder: 0}
    - {src: 35, dst: 34, edgeOrder: 0}
    - {src: 37, dst: 36, edgeOrder: 0}
    - {src: 39, dst: 38, edgeOrder: 0}
    - {src: 41, dst: 40, edgeOrder: 0}
    - {src: 43, dst: 42, edgeOrder: 0}
    - {src: 45, dst: 44, edgeOrder: 0}
    - {src: 47, dst: 46, edgeOrder: 0}
    - {src: 49, dst: 48, edgeOrder: 0}
    - {src: 51, dst: 50, edgeOrder: 0}
    - {src: 53, dst: 52, edgeOrder: 0}
    - {src: 55, dst: 54, edgeOrder: 0}
    - {src: 57, dst: 56, edgeOrder: 0}
    - {src: 59, dst: 58, edgeOrder: 0}
    - {src: 61, dst: 60, edgeOrder: 0}
  orderTable:
    RightInBodyOfLeft:
      1: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60]
coordinates:
  nextIndex: 27
  elements:
    - id: 1
      type: Node.ForLoop
      size: {is-null: true}
      stride: {is-null: true}
    - id: 2
      type: Node.Lane
      size: {is-null: true}
      stride: {is-null: true}
    - id: 3
      type: Node.Linear
      size: {is-null: true}
      stride: {is-null: true}
    - id: 4
      type: Node.Unroll
      size: {is-null: true}
      stride: {is-null: true}
    - id: 5
      type: Node.VGPR
      size: {is-null: true}
      stride: {is-null: true}
    - id: 6
      type: Node.VGPRBlockNumber
      size: {is-null: true}
      stride: {is-null: true}
    - id: 7
      type: Node.VGPRBlockIndex
      size: {is-null: true}
      stride: {is-null: true}
    - id: 8
      type: Node.VGPRBlockSet
      size: {is-null: true}
      stride: {is-null: true}
    - id: 9
      type: Node.SubDimension
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 10
      type: Node.ElementNumber
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 11
      type: Node.MacroTileIndex
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 12
      type: Node.MacroTileNumber
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 13
      type: Node.ThreadTileIndex
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 14
      type: Node.ThreadTileNumber
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 15
      type: Node.WaveTileIndex
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 16
      type: Node.WaveTileNumber
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 17
      type: Node.JammedWaveTileNumber
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 18
      type: Node.Wavefront
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 19
      type: Node.Workgroup
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 20
      type: Node.Workitem
      size: {is-null: true}
      stride: {is-null: true}
      dim: 0
    - id: 21
      type: Node.Adhoc
      size: {is-null: true}
      stride: {is-null: true}
    - id: 22
      type: Node.User
      size: {is-null: true}
      stride: {is-null: true}
      argumentName: ''
    - id: 23
      type: Node.LDS
      size: {is-null: true}
      stride: {is-null: true}
    - id: 24
      type: Node.MacroTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 0
      memoryType: INVALID
      layoutType: INVALID
      sizes: []
      subTileSizes: []
    - id: 25
      type: Node.ThreadTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 0
      sizes: []
      wsizes: []
    - id: 26
      type: Node.WaveTile
      size: {is-null: true}
      stride: {is-null: true}
      rank: 0
      sizes: []
      layout: INVALID
      vgpr: {is-null: true}
  incidence: []
mapper:
  connections: []
