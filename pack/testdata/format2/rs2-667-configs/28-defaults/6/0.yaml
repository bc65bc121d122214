slots: [0]
left_hand: 97
right_hand: 1
hidden_with_left: [1]
hidden_with_right: [1]
