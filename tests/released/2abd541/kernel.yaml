amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: add
    .symbol: add.kd
    .kernarg_segment_size: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .sgpr_count: 16
    .vgpr_count: 8
    .agpr_count: 0
    .max_flat_workgroup_size: 256
    .workgroup_size: [256, 1, 1]
    .wavefront_size: 64
    .args:
      - .name: x
        .size: 8
        .offset: 0
        .value_kind: global_buffer
    .kernel_graph:
      control:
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
        incidence:
          incidenceBySrc:
            1: [3]
            2: [5]
            3: [2]
            4: [7]
            5: [4]
            7: [6]
          incidenceByDst:
            2: [3]
            3: [1]
            4: [5]
            5: [2]
            6: [7]
            7: [4]
        orderTable:
          LeftFirst:
            4: [6]
          RightInBodyOfLeft:
            1: [2, 4, 6]
            2: [4, 6]
      coordinates:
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
        incidence:
          incidenceBySrc:
            1: [3]
            2: [5]
            3: [2]
            4: [7]
            5: [4]
            7: [6]
          incidenceByDst:
            2: [3]
            3: [1]
            4: [5]
            5: [2]
            6: [7]
            7: [4]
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
    .command:
      sync: false
      operations:
        - type: Tensor
          tag: 0
          variableType: {dataType: Float, pointerType: Value}
          numDims: 1
          sizes:
            - {size: 8, offset: 8, name: Tensor_0_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
          pointer: {size: 8, offset: 0, name: Tensor_0_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
          strides:
            - {size: 8, offset: 16, name: Tensor_0_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
          literalStrides: []
        - type: T_Load_Linear
          tag: 1
          tensorTag: 0
        - type: Tensor
          tag: 2
          variableType: {dataType: Float, pointerType: Value}
          numDims: 1
          sizes:
            - {size: 8, offset: 32, name: Tensor_2_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
          pointer: {size: 8, offset: 24, name: Tensor_2_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
          strides:
            - {size: 8, offset: 40, name: Tensor_2_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
          literalStrides: []
        - type: T_Load_Linear
          tag: 3
          tensorTag: 2
        - type: Scalar
          tag: 4
          variableType: {dataType: Float, pointerType: PointerGlobal}
          pointer: {size: 8, offset: 48, name: user_Float_PointerGlobal_4, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_only}
        - type: T_Load_Scalar
          tag: 5
          scalarTag: 4
        - type: Scalar
          tag: 6
          variableType: {dataType: Float, pointerType: Value}
          pointer: {size: 4, offset: 56, name: user_Float_Value_6, variableType: {dataType: Float, pointerType: Value}, direction: read_only}
        - type: T_Load_Scalar
          tag: 7
          scalarTag: 6
        - type: T_Execute
          tag: 11
          xops:
            - type: E_Mul
              dest: 8
              a: 1
              b: 5
            - type: E_Mul
              dest: 9
              a: 3
              b: 7
            - type: E_Add
              dest: 10
              a: 8
              b: 9
          nextTag: 11
          inputs: [1, 5, 3, 7]
          outputs: [8, 9, 10]
        - type: Tensor
          tag: 12
          variableType: {dataType: Float, pointerType: Value}
          numDims: 1
          sizes:
            - {size: 8, offset: 72, name: Tensor_12_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
          pointer: {size: 8, offset: 64, name: Tensor_12_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
          strides:
            - {size: 8, offset: 80, name: Tensor_12_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
          literalStrides: []
        - type: T_Store_Linear
          tag: 13
          srcTag: 10
          dstTag: 12
      argOffsetMap:
        0 Value -1: 0
        0 Size 0: 8
        0 Stride 0: 16
        2 Value -1: 24
        2 Size 0: 32
        2 Stride 0: 40
        4 Value -1: 48
        6 Value -1: 56
        12 Value -1: 64
        12 Size 0: 72
        12 Stride 0: 80
      commandArgs:
        - {size: 8, offset: 0, name: Tensor_0_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
        - {size: 8, offset: 8, name: Tensor_0_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
        - {size: 8, offset: 16, name: Tensor_0_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
        - {size: 8, offset: 24, name: Tensor_2_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
        - {size: 8, offset: 32, name: Tensor_2_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
        - {size: 8, offset: 40, name: Tensor_2_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
        - {size: 8, offset: 48, name: user_Float_PointerGlobal_4, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_only}
        - {size: 4, offset: 56, name: user_Float_Value_6, variableType: {dataType: Float, pointerType: Value}, direction: read_only}
        - {size: 8, offset: 64, name: Tensor_12_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
        - {size: 8, offset: 72, name: Tensor_12_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
        - {size: 8, offset: 80, name: Tensor_12_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
      nextTag: 14
      runtimeArgsOffset: 88
