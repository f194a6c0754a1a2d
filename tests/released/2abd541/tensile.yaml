solutions:
  - name: Cijk_Ailk_Bljk_SB_MT32x64x8_SN_GSU1_WGM0
    index: 0
    hardwarePredicate: {type: TruePred}
    problemPredicate: {type: And, value: [{type: StrideAEqual, index: 0, value: 1}, {type: Free0SizeMultiple, index: 0, value: 8}, {type: OperationIdentifierEqual, value: Contraction_l_Ailk_Bljk_Cijk_Dijk}, {type: TypesEqual, value: [Float, Float, Float, Float]}, {type: HighPrecisionAccumulate, value: false}, {type: KernelLanguageCompatible, value: Assembly}]}
    debugKernel: false
    sizeMapping:
      workGroup: [16, 16, 1]
      threadTile: []
      macroTile: [32, 64, 1]
      staggerU: 0
      depthU: 8
      globalSplitU: 0
      staggerStrideShift: 0
      workGroupMapping: 0
      sourceKernel: false
      globalAccumulation: 0
      workspaceSizePerElemC: 0
      persistentKernel: 0
      persistentKernelAlongBatch: false
      SourceSwap: false
    problemType:
      operationIdentifier: Contraction_l_Ailk_Bljk_Cijk_Dijk
      aType: Float
      bType: Float
      cType: Float
      dType: Float
      useBeta: false
      highPrecisionAccumulate: false
  - name: Cijk_Ailk_Bljk_SB_MT64x64x8_SN_GSU1_WGM1
    index: 1
    hardwarePredicate: {type: TruePred}
    problemPredicate: {type: And, value: [{type: StrideAEqual, index: 0, value: 1}, {type: Free0SizeMultiple, index: 0, value: 8}, {type: OperationIdentifierEqual, value: Contraction_l_Ailk_Bljk_Cijk_Dijk}, {type: TypesEqual, value: [Float, Float, Float, Float]}, {type: HighPrecisionAccumulate, value: false}, {type: KernelLanguageCompatible, value: Assembly}]}
    debugKernel: false
    sizeMapping:
      workGroup: [16, 16, 1]
      threadTile: []
      macroTile: [64, 64, 1]
      staggerU: 0
      depthU: 8
      globalSplitU: 0
      staggerStrideShift: 0
      workGroupMapping: 0
      sourceKernel: false
      globalAccumulation: 0
      workspaceSizePerElemC: 0
      persistentKernel: 0
      persistentKernelAlongBatch: false
      SourceSwap: false
    problemType:
      operationIdentifier: Contraction_l_Ailk_Bljk_Cijk_Dijk
      aType: Float
      bType: Float
      cType: Float
      dType: Float
      useBeta: false
      highPrecisionAccumulate: false
library:
  type: Hardware
  rows: [{
    predicate: {type: AMDGPU, value: {type: Processor, value: gfx942}},
    library: {
      type: Problem,
      rows: [{
        predicate: {type: TruePred},
        library: {
          type: Problem,
          rows: [{
            predicate: {type: TruePred},
            library: {
              type: Problem,
              rows: [{
                predicate: {type: TruePred},
                library: {
                  type: Problem,
                  rows: [{
                    predicate: {type: TruePred},
                    library: {
                      type: Matching,
                      properties: [{type: FreeSizeA, index: 0}, {type: FreeSizeB, index: 0}, {type: BoundSize, index: 0}],
                      table: [
                        {key: [64, 32, 256], index: 0, speed: 0.0},
                        {key: [64, 64, 256], index: 1, speed: 79.19},
                        {key: [64, 96, 256], index: 0, speed: 158.38}],
                      distance: Euclidean}}]}}]}}]}}]}}]
