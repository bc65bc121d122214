0: {low_detail: true, shadow: 255, average_color: 6547}
4: {opaque: true, average_color: 65}
