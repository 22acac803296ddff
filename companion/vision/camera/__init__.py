"""The thread that runs capture, reader and tracker."""
