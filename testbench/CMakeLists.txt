add_subdirectory(board)
add_subdirectory(semihosting)
