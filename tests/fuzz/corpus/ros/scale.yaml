{image: ../png/greys.png, mode: scale, negate: true, occupied_thresh: 0.9, free_thresh: 0.1}
