0: none
